from .records import Record as Record, Verdict as Verdict, load as load, loads as loads
from .writing import dump as dump, dumps as dumps
