"""Place the prototypes with LVQ1, then refine the borders with MATLAB's LVQ2.

MATLAB's `learnlv2` is not the textbook's LVQ2: it also acts on a right winner, and can push a
neuron of the right class. For Kohonen's LVQ2, use "learnlv20", and for LVQ2.1, "learnlv21".
"""

from lvqnet import confusion, iris_dataset, lvqnet, train

P, T = iris_dataset()

net = lvqnet(6)
net.trainParam.epochs = 30
net = train(net, P, T)
print(f"after LVQ1: {confusion(T, net(P)).c:.1%} wrong")

net.learnFcn = "learnlv2"  # this resets learnParam, so the rate is set afterwards
net.learnParam.lr = 0.005
net = train(net, P, T)
print(f"after LVQ2: {confusion(T, net(P)).c:.1%} wrong")
