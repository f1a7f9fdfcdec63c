function file = lvqnet_origin(file)
% Return the user's file from which FILE was copied, or FILE itself if it is no copy.

if builtin('exist', [file '.origin'], 'file')
    file = fileread([file '.origin']);
end
end
