"""`lvqnet run`: GNU Octave runs a MATLAB script, and lvqnet stands in for the toolbox.

`launch` starts Octave on m/bridge/lvqnet_start.m. Octave then starts `server`, and sends it each
toolbox call through a pipe. docs/running-scripts.md describes the parts.
"""

import json
import os

# What the command has passed on to the server. `launch.run_octave` lists the entries.
settings = json.loads(os.environ.get("LVQNET_RUN", '{"folder": ".", "maps": []}'))
