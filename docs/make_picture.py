"""Draw the README's picture: python docs/make_picture.py [FILE]"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

from lvqnet import iris_dataset, lvqnet, plotregions, train, view

P, T = iris_dataset()
petals = P[2:]
net = train(lvqnet(6), petals, T, rng=0)
flower = petals[:, 62]

figure, (left, right) = plt.subplots(1, 2, figsize=(12, 4), layout="constrained")
view(net, flower, ax=left)
plotregions(net, petals, T, ax=right)
right.annotate("p", flower, (5, 0.3), arrowprops={"arrowstyle": "->"}, fontsize=12)
right.set(xlabel="p[0]: petal length, cm", ylabel="p[1]: petal width, cm")
figure.savefig(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("two-views.png"), dpi=100)
