"""Hide a package that takes seconds to import, in each of Jupyter's programs that the tests start.

jsonschema imports it if it can, to check a kind of address that no notebook's schema has.
"""

raise ImportError("The tests do without rfc3987_syntax.")
