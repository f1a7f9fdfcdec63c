"""Train on Fisher's iris, first as MATLAB does and then with lvqnet's defaults."""

from lvqnet import confusion, iris_dataset, lvqnet, perform, train

P, T = iris_dataset()

for as_matlab, weights in [(True, "last epoch, as MATLAB"), (False, "k-means start, best epoch")]:
    net = lvqnet(10, as_matlab=as_matlab)
    net.trainParam.epochs = 50
    net = train(net, P, T, rng=0)
    print(f"perf = {perform(net, T, net(P)):.4f} ({weights})")

print(net)
print("Confusion matrix (a row for each true class):")
print(confusion(T, net(P)).cm)
