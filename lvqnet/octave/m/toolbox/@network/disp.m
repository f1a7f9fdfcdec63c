function disp(net)
% Print the network's summary.

text = lvqnet_call('builtins:repr', 1, {net});
disp(text{1});
end
