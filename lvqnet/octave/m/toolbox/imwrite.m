function imwrite(pixels, varargin)
% Octave's imwrite. As in MATLAB, a grey BMP file gets one channel, so it is read back with one.

is_grey = ismatrix(pixels) && ~islogical(pixels) && ischar(varargin{1});
if is_grey && endsWith(lower(varargin{1}), '.bmp')
    pixels = uint8(255 * im2double(pixels));
    varargin = [{gray(256)}, varargin];
end
lvqnet_intercept('imwrite', 0, [{pixels}, varargin]);
end
