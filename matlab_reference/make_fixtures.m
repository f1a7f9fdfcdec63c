function make_fixtures()
% MAKE_FIXTURES  Record MATLAB's LVQ results for lvqnet's tests.
%   Needs the Deep Learning Toolbox. Writes one plain MAT file a case into the
%   folder "recorded" beside this file. It has not been run under MATLAB.

folder = fullfile(fileparts(mfilename('fullpath')), 'recorded');
if ~exist(folder, 'dir')
    mkdir(folder);
end

%      name                 rule        order     division       epochs  max_fail
record(folder, 'lv1',       'learnlv1', 'trainr', '',            20,     6);
record(folder, 'lv2',       'learnlv2', 'trainr', '',            20,     6);
record(folder, 'in_order',  'learnlv1', 'trainc', '',            20,     6);
record(folder, 'blocks',    'learnlv1', 'trainr', 'divideblock', 20,     1000);
record(folder, 'max_fail',  'learnlv1', 'trainr', 'dividerand',  500,    2);
end

function record(folder, name, learnFcn, trainFcn, divideFcn, epochs, max_fail)
% Three overlapping classes; twelve inputs, so that the order of summation shows.
rng(42);
classes = repmat(1:3, 1, 30);
P = rand(12, 90) + 0.1 * repmat(classes, 12, 1);
T = full(ind2vec(classes));
S1 = 9;
lr = 0.1;
seed = 7;

net = configure(lvqnet(S1, lr, learnFcn), P, T);
net.trainFcn = trainFcn;
net.divideFcn = divideFcn;
net.trainParam.epochs = epochs;
net.trainParam.max_fail = max_fail;
net.trainParam.showWindow = false;

rng(seed);
[net, tr] = train(net, P, T);
next_draw = rand();

W21 = net.IW{1, 1};
W32 = full(net.LW{2, 1});
perf = tr.perf;
stop = tr.stop;
if exist('OCTAVE_VERSION', 'builtin')
    produced_by = ['Octave ' version];
else
    produced_by = ['MATLAB ' version];
end
save(fullfile(folder, [name '.mat']), '-v7', 'produced_by', 'P', 'T', 'S1', 'lr', 'seed', ...
    'learnFcn', 'trainFcn', 'divideFcn', 'epochs', 'max_fail', ...
    'W21', 'W32', 'perf', 'stop', 'next_draw');
fprintf('%s: %d epochs. %s\n', name, numel(perf) - 1, stop);
end
