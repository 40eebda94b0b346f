// Runs Pyodide. It can fetch nothing, so python.js sends every file in its first message.

const ENDED =
  "Python had to be restarted, which very deep recursion or a lack of memory can cause. " +
  "Nothing that you typed is lost.";

async function load({ assets, files, folder }) {
  const module = (name) => import(URL.createObjectURL(new Blob([assets[name]], { type: "text/javascript" })));
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(assets[`vendor/${String(url).split("/").pop()}`], { headers });
  const [{ loadPyodide }, { default: createPyodideModule }, { limit }] = await Promise.all(
    ["vendor/pyodide.mjs", "vendor/pyodide.asm.mjs", "limits.js"].map(module),
  );
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///python/",
    lockFileContents: new TextDecoder().decode(assets["vendor/pyodide-lock.json"]),
    env: { PYTHONHASHSEED: "0" },
  });
  const compiling = (await module("vendor/viz.js")).instance(); // On another core, during the imports.
  limit(pyodide);
  pyodide.unpackArchive(assets["packages.zip"], "zip", { extractDir: pyodide._api.sitePackages });
  for (const [path, content] of Object.entries(files)) {
    pyodide.FS.mkdirTree(`/course/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/course/${path}`, new Uint8Array(content));
  }
  pyodide.FS.mkdirTree(`/course/${folder}`);
  pyodide.FS.chdir(`/course/${folder}`);
  const answering = pyodide.pyimport("ladder_teach.course.site.python.answering");
  const graphviz = await compiling;
  answering.use_graphviz((dot, format, engine) => graphviz.renderString(dot, { format, engine }));
  return answering.answer;
}

self.onmessage = ({ ports: [port] }) => {
  let answer;
  port.onmessage = async ({ data }) => {
    try {
      if (answer) port.postMessage({ reply: answer(data, (output) => port.postMessage({ output })) });
      else {
        answer = await load(data);
        port.postMessage({ ready: true });
      }
    } catch (error) {
      console.error(error);
      port.postMessage({ failure: answer ? ENDED : String(error) });
    }
  };
};
