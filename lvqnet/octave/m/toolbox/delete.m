function delete(varargin)
% Python deletes files, and Octave graphics.

if iscellstr(varargin)
    lvqnet_call('lvqnet_delete', 0, varargin);
else
    feval(lvqnet_session().delete, varargin{:});
end
end
