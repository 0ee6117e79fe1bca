from .reading import load as load, loads as loads
from .writing import dumps as dumps
