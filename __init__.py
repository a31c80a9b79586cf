"""See what kinds of job a file of offers holds.

>>> analysis = offermap.analyse("offers.csv")
>>> analysis.table()

The public names are listed in `__init__.pyi`, where editors and type checkers read them. Each is imported on first
use, so that `offermap --help` loads no numerical library.
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
