"""From a table to a network, and its accuracy on samples that it did not train on.

Usage: python examples/from_a_table.py [TABLE]
The label is the table's last column. Without a table, it reads the bundled irises.
"""

import sys
from importlib.resources import files

import numpy as np

from lvqnet import confusion, fitlvq, randperm, read_table, relevances

path = sys.argv[1] if len(sys.argv) > 1 else files("lvqnet") / "data" / "iris.csv"
P, T, inputNames, classNames = read_table(path)

# Tables are often sorted by class, so shuffle before setting a third aside.
Q = P.shape[1]
held, used = np.split(randperm(Q), [Q // 3])

net = fitlvq(P[:, used], T[:, used])
net.inputNames, net.classNames = inputNames, classNames
print(net)

wrong, counts, _, _ = confusion(T[:, held], net(P[:, held]))
print(f"held out: {1 - wrong:.1%} right of {len(held)} samples")
print(f"the largest class: {T[:, held].mean(axis=1).max():.1%}")
for name, row in zip(classNames, counts, strict=True):
    print(f"{name:>16} {row}")

best = relevances(net).argmax()
print("the input that matters most:", inputNames[best] if inputNames else best)
