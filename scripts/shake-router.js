import { readFile } from 'node:fs/promises';

/** Names for React's dev tools, and the context of an error boundary that only data routers draw. */
const staticMembers = /^(\w+\.displayName|RenderErrorBoundary\.contextType) = .*;$/gm;
const warnings = /^( +)warning\(/gm;
const reactAdvice = /checkDCE\(\);| for the full message or use the non-minified[^"]*/g;
const harmlessCalls =
  /^(var \w+ = )(?=React\d*\.(?:forwardRef|memo|createContext)\(|new |Symbol\(|Object\.getOwn)/gm;

/**
 * Lets esbuild drop the parts of React Router that the app never imports, and its warnings for developers: 10 kB of 14 with brotli.
 * They stay otherwise because their top-level statements look like side effects. A test fails if a new version of
 * the router no longer matches these patterns.
 * @type {import('esbuild').Plugin}
 */
export const shakeRouter = {
  name: 'shake-router',
  setup(build) {
    // React's advice to developers is of no use on a borrower's phone. An error keeps its number and its link.
    build.onLoad({ filter: /node_modules.react-dom.*\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(reactAdvice, ''),
    }));
    build.onLoad({ filter: /react-router.dist.*\.mjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8'))
        .replace(staticMembers, '')
        .replace(warnings, '$1false && warning(')
        .replace(harmlessCalls, '$1/* @__PURE__ */ '),
    }));
  },
};
