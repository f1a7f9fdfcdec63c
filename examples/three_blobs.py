"""The clustering view: five prototypes, started on samples, settle among three Gaussian blobs."""

import matplotlib.pyplot as plt
import numpy as np

from lvqnet import Network, ind2vec, init, plotregions, train

classes = np.repeat([1, 2, 3], 50)
centres = np.array([[0, 4, 2], [0, 0, 3.5]])
P = centres[:, classes - 1] + np.random.default_rng(1).normal(size=(2, 150))
T = ind2vec(classes)

net = Network(np.zeros((5, 2)), ind2vec([1, 2, 1, 2, 3]))
net.initFcn = "sample"
net = init(net, P, T)
net.learnParam.lr = 0.3
net.trainParam.epochs = 100
net.trainParam.min_change = 0.8  # stop when no prototype moves further than this in an epoch
net = train(net, P, T)
print(net)

plotregions(net, P, T)
plt.show()
