"""Show a widget with a still picture behind it, for wherever the widget cannot run."""

import base64
import html
from typing import Any

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
# A cell needs the names that earlier cells made, which a new kernel does not have.
HOW_TO_RUN = "run every cell from the top as far as this one, or choose Run → Run All Cells."
# Once the kernel has gone, JupyterLab puts "model not found", as bare text, in a widget's place.
_HIDE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * > * > .lt-still) > "
    ".lm-Panel:not(:has(> *)) { display: none }</style>"
)


def still_bundle(text: str, svg: str) -> dict[str, str]:
    """Return output that survives GitHub and untrusted notebooks, which drop or garble bare SVG."""
    return {"text/plain": text, "text/html": f'<div class="lt-still">{_image(text, svg)}</div>'}


def still_class(widget: Any) -> str:
    """Return a class for a still picture, by which a view hides it once that view runs."""
    return f"lt-still-{widget.model_id}"


def display_with_still(
    widget: Any, class_name: str, text: str, svg: str, png: bytes = b"", caption: str = ""
) -> None:
    """Display both, as separate outputs, since a front end shows only one type from each.

    The PNG is for export to PDF, which cannot show HTML.
    """
    from IPython.display import display

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    words = f"<p><em>{html.escape(caption)}</em></p>" if caption else ""
    parts = f"{words}{_image(text, svg)}{_HIDE_LOST_WIDGET}"
    still = {
        "text/plain": text,
        "text/html": f'<div class="lt-still {class_name}">{parts}</div>',
    } | ({"image/png": base64.b64encode(png).decode()} if png else {})
    for bundle in ({WIDGET_TYPE: view}, still):
        display(bundle, raw=True)  # type: ignore[no-untyped-call]


def _image(text: str, svg: str) -> str:
    if not svg:
        return html.escape(text)
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img alt="{html.escape(text)}" style="max-width:100%" src="{source}">'
