function outputs = lvqnet_call(name, count, inputs)
% Call a function in Python, and return a cell with COUNT outputs. server.py describes the messages.

persistent requests replies is_waiting borrower
if isempty(requests)
    mlock();
    [requests, replies] = lvqnet_pipe();
elseif is_waiting
    skip_old_reply(requests, replies);
end

heading = double([name ' ' char(borrower) ' ' pwd()]);
% The 0 is the number of random draws used, and 3, 2, 1 introduce one row of text.
request = [count; 0; 3; 2; 1; numel(heading); heading(:); lvqnet_encode(inputs)];
if ischar(borrower)  % rand or randn holds a batch of numbers: ask how many it has used
    request(2) = feval(borrower, 'lvqnet_return');
    borrower = [];
end
is_waiting = true;
fwrite(requests, [numel(request); request], 'double');
fflush(requests);

warnings = {};
while is_waiting
    head = fread(replies, 3, 'double');
    if numel(head) < 3
        error('lvqnet:error', 'the Python process that runs the toolbox has ended');
    end
    outputs = lvqnet_decode(fread(replies, head(1), 'double'), 1, head(3));
    if head(2) < 2  % the result, or an error
        is_waiting = false;
    elseif head(2) == 2  % a warning
        warnings = [warnings, outputs];
    else  % a stream's number, and text for it
        fprintf(outputs{1}, '%s', outputs{2});
    end
end
for text = warnings
    lvqnet_warn(text{1});
end
if head(2)
    error('lvqnet:error', '%s', outputs{1});
elseif strcmp(name, 'lvqnet.octave.functions:lend')
    borrower = inputs{1};
end
end

function skip_old_reply(requests, replies)
% Ctrl-C at the prompt has cut the last call short, and the rest of its reply is still to come.
fwrite(requests, 0, 'double');
fflush(requests);
line = '';
while ischar(line) && ~strcmp(line, 'lvqnet is in step again')
    line = fgetl(replies);
end
fread(replies, 1);  % fgetl looks one byte ahead, so the server has sent one more
end
