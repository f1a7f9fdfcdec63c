function r = rand(varargin)
% rand draws from MATLAB's random stream. For its arguments, enter: lvqnet_help rand

% Single numbers come from a batch, last first. functions.py explains why the stream stays exact.
persistent batch left
if nargin == 0 || (varargin{1} == 1 && [varargin{:}] == 1)  % && asks all entries to be true
    if left
        r = batch(left);
    else
        mlock();
        reply = lvqnet_call('lvqnet.octave.functions:lend', 1, {'rand'});
        batch = reply{1}(end:-1:1);
        left = numel(batch);
        r = batch(left);
    end
    left = left - 1;
elseif strcmp(varargin{1}, 'lvqnet_return')
    r = numel(batch) - left;
    left = 0;
else
    reply = lvqnet_call('rand', nargout, varargin);
    if ~isempty(reply)
        r = reply{1};
    end
end
end
