"""A learning rule of your own: any function shaped like learnlv1."""

import numpy as np

from lvqnet import confusion, iris_dataset, lvqnet, negdist, train


def gentle_push(W21, W32, p, t, lr=0.01, push=0.5):
    """LVQ1, but a wrong winner is pushed less hard than a right one is pulled."""
    winner = negdist(W21, p).argmax()
    is_right = W32[:, winner] @ t == 1
    dW21 = np.zeros_like(W21)
    dW21[winner] = (lr if is_right else -push * lr) * (p - W21[winner])
    return dW21


P, T = iris_dataset()
net = lvqnet(6, 0.05, gentle_push)
net.learnParam.push = 0.25  # keyword defaults become learnParam
net.trainParam.epochs = 20
net = train(net, P, T)
print(net)
print(f"{confusion(T, net(P)).c:.1%} wrong")
