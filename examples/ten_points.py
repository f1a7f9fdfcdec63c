"""The ten-point example, with the MATLAB line beside each Python one."""

# ruff: noqa: F403, F405
from lvqnet.matlab import *

# fmt: off
rng(0)                                      # rng(0);
P = [[-3, -2, -2, 0, 0,  0,  0, 2,  2, 3],  # P = [-3 -2 -2 0 0  0  0 2  2 3;
     [ 0,  1, -1, 2, 1, -1, -2, 1, -1, 0]]  #       0  1 -1 2 1 -1 -2 1 -1 0];
C = [1, 1, 1, 2, 2, 2, 2, 1, 1, 1]          # C = [1 1 1 2 2 2 2 1 1 1];
T = full(ind2vec(C))                        # T = full(ind2vec(C));
net = newlvq(minmax(P), 4, [0.6, 0.4])      # net = newlvq(minmax(P), 4, [0.6 0.4]);
net.trainParam.epochs = 100                 # net.trainParam.epochs = 100;
net, tr = train(net, P, T)                  # [net, tr] = train(net, P, T);
print(net.IW[1, 1])                         # net.IW{1,1}
print(vec2ind(sim(net, P)))                 # vec2ind(sim(net, P))
# fmt: on
