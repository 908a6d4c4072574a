"""What a formula does in one spot with every hand that it can hold there, or on every flop."""

from ohscript.analysis.chart.api import chart_spot
from ohscript.analysis.chart.flops import FlopChart
from ohscript.analysis.chart.hands import ChartOptions
from ohscript.analysis.chart.one_spot import Chart, chart

__all__ = ["Chart", "ChartOptions", "FlopChart", "chart", "chart_spot"]
