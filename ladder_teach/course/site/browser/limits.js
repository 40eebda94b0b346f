// Make runaway code end in a Python error, as it does in an install, and not in a closed tab.

const MOST_BYTES = 1e9; // With no limit, a list that grows without end takes 4 GB.
// Python can watch only its own stack, and not the 500 kB of Chromium's worker. A call that passes
// through C, as those of `functools.cache` or `__init__` do, takes up to 2.9 times as much of that,
// until the browser has optimised its code. Within this much of its own, Python raises RecursionError first.
const STACK_BYTES = 160 * 1024;
const MOST_NESTED_FREES = 50;
const DEALLOC_SLOT = 52; // Py_tp_dealloc, in Python's stable C interface.
const CONTAINERS = `
import types
[id(kind) for kind in (tuple, list, dict, type("Node", (), {}), types.TracebackType, types.FrameType)]
`;

export function limit(pyodide) {
  const python = pyodide._module;
  python._malloc_set_footprint_limit(MOST_BYTES);
  const bottom = python._emscripten_stack_get_base() - STACK_BYTES;
  python._PyUnstable_ThreadState_SetStackProtection(python._PyThreadState_Get(), bottom, STACK_BYTES);
  freeChainsInStages(python, pyodide.runPython(CONTAINERS, { globals: pyodide.toPy({}) }));
}

/**
 * Freeing a node frees its parent, and so on: a long path of linked nodes, or the traceback of a
 * deep recursion, makes one call inside another for each link. Python breaks such a chain when its
 * stack is nearly full, but it cannot see the browser's stack, whose overflow is fatal. So the calls
 * are counted here, and an object that lies too deep waits until the outermost call has returned.
 */
function freeChainsInStages(python, types) {
  const deallocOf = (type) => python._PyType_GetSlot(type, DEALLOC_SLOT);
  const typeOf = (object) => python.HEAPU32[(object >>> 2) + 1];
  const waiting = [];
  let depth = 0;
  for (const slot of [...types].map(deallocOf)) {
    const free = python.wasmTable.get(slot);
    // A subclass that is half freed, and has come to its base's part, must finish now.
    const canWait = (object) => python._PyObject_IS_GC(object) && deallocOf(typeOf(object)) === slot;
    const staged = (object) => {
      if (depth >= MOST_NESTED_FREES && canWait(object)) {
        python._PyObject_GC_UnTrack(object);
        waiting.push(() => free(object));
        return;
      }
      depth += 1;
      free(object);
      while (depth === 1 && waiting.length) waiting.pop()();
      depth -= 1;
    };
    python.wasmTable.set(slot, python.wasmTable.get(python.addFunction(staged, "vp")));
  }
}
