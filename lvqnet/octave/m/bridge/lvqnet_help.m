function lvqnet_help(name)
% Print the help of a function that comes from lvqnet. Its examples are in Python.

text = lvqnet_call('lvqnet.octave.functions:help_for', 1, {name});
disp(text{1});
end
