function values = lvqnet_printable(varargin)
% Return the arguments for a %s in a format. MATLAB prints a fraction there as %e does.

values = varargin;
if nargin == 1 && isfloat(values{1}) && isscalar(values{1}) && mod(values{1}, 1) > 0
    values = {sprintf('%e', values{1})};
elseif nargin == 1 && iscellstr(values{1})  % it stands for an array of strings
    values = values{1};
end
end
