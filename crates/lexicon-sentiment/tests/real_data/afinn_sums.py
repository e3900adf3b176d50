"""Prints the afinn package's sum for each post of a file, a JSON string a line."""

import json
import sys
from pathlib import Path

from afinn import Afinn

score = Afinn().score
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    print(score(json.loads(line)))
