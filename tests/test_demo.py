import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).parent.parent / "examples" / "demo.py"


def test_the_demo_settles_three_games_and_prints_the_published_edges():
    run = subprocess.run([sys.executable, DEMO, "7"], capture_output=True, text=True, check=True)
    assert run.stdout.count("\n  net ") == 3
    # Stephen How's return table gives the first; Casino Hold'em is published as 2.16%.
    assert "2.184971% = 50643648973/2317817502000" in run.stdout
    assert "2.157646%" in run.stdout
