"""Learn and teach search with word ladders."""

from ladder_teach.cheapest import a_star, greedy, uniform_cost
from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.general import general_search
from ladder_teach.graphs import Graph, load_graph
from ladder_teach.graphs.board import board_table
from ladder_teach.problems import Jugs, Maze, Tiles
from ladder_teach.puzzles import solve
from ladder_teach.puzzles.lecture_examples import find_example
from ladder_teach.recursive import all_ladders, depth_limited, iterative_deepening, shortest_ladders
from ladder_teach.search import breadth_first, depth_first
from ladder_teach.support.letters import hamming
from ladder_teach.support.types import CUTOFF
from ladder_teach.trace.model import Trace
from ladder_teach.trace.recorder import record
from ladder_teach.trace.source_code import show_code
from ladder_teach.views import compare, play, step_through
from ladder_teach.views.maps.picture import draw_graph
from ladder_teach.views.pictures.jugs import draw_jugs
from ladder_teach.views.pictures.ladders import draw_ladders
from ladder_teach.views.pictures.plot import draw_plot
from ladder_teach.views.pictures.rings import draw_rings
from ladder_teach.visited import breadth_first_visited, depth_first_visited
from ladder_teach.words import load_words

__version__ = "0.3.0"
__all__ = [
    "CUTOFF",
    "BadInput",
    "Graph",
    "Jugs",
    "Maze",
    "SearchTooLong",
    "Tiles",
    "Trace",
    "a_star",
    "all_ladders",
    "board_table",
    "breadth_first",
    "breadth_first_visited",
    "compare",
    "depth_first",
    "depth_first_visited",
    "depth_limited",
    "draw_graph",
    "draw_jugs",
    "draw_ladders",
    "draw_plot",
    "draw_rings",
    "find_example",
    "general_search",
    "greedy",
    "hamming",
    "iterative_deepening",
    "load_graph",
    "load_words",
    "play",
    "record",
    "shortest_ladders",
    "show_code",
    "solve",
    "step_through",
    "uniform_cost",
]
