"""The names that the panels and the practice use. __init__.py imports each on first use."""

from .controls import Choice as Choice
from .controls import LogSlider as LogSlider
from .controls import Slider as Slider
from .controls import Steps as Steps
from .controls import as_text as as_text
from .painter import Update as Update
from .panel import Panel as Panel
from .points import OWN as OWN
from .points import Features as Features
from .points import Points as Points
from .points import holds_points as holds_points
from .readout import Readout as Readout
