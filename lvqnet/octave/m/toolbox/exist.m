function kind = exist(varargin)
% Octave's exist, which then also looks for a file as Windows would.

quoted = sprintf(', ''%s''', strrep(varargin, '''', ''''''){:});
kind = evalin('caller', ['builtin(''exist''' quoted ')']);
if ~kind && ~isempty(varargin{1}) && (nargin == 1 || any(strcmp(varargin{2}, {'file', 'dir'})))
    reply = lvqnet_intercept('exist', 1, varargin);
    kind = reply{1} * (reply{1} > 1);  % 1 would be a variable of our own
end
end
