"""The parts of the PAR sheet that need more than its report."""
