"""Names for the data that crosses module boundaries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Array = NDArray[Any]  # records, or a narrow type that the comment beside it names

Json = dict[str, Any]
State = dict[str, Any]  # each value is JSON or a numpy array, so storing it needs no pickle
