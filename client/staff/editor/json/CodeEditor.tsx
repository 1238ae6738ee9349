import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useAtomValue } from 'jotai';
import { useEffect, useRef, type ReactNode } from 'react';
import type { ShownProblem } from '../../../../schemas/messages/editor';
import { detectLineBreak } from '../../../authoring/jsonRows';
import { editFile, savedAtom, sourcesAtom, statusAtom } from '../state/draft';
import { completionsFor } from './completions';

// Red is kept for the checker.
const colours = HighlightStyle.define([
  { tag: tags.string, color: '#0b6b5d' },
  { tag: tags.propertyName, color: '#1d4ed8' },
  { tag: [tags.number, tags.atom], color: '#7a4800' },
  { tag: tags.comment, color: '#55635f', fontStyle: 'italic' },
]);

function toDiagnostic({ line, column, severity, message, code }: ShownProblem, document: Text): Diagnostic {
  const row = document.line(Math.min(line, document.lines));
  const from = Math.min(row.from + column - 1, row.to);
  const word = /^("[^"]*"|[\w.]+|.?)/.exec(row.text.slice(column - 1))?.[0] ?? '';
  return {
    from,
    to: from + word.length,
    severity: severity === 'error' ? 'error' : 'warning',
    message,
    source: code,
  };
}

/** Brings in a change from outside, such as an undo, and puts the cursor at it. */
function follow(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  let [from, tail] = [0, 0];
  while (shown[from] === text[from]) from++;
  while (tail < Math.min(shown.length, text.length) - from && shown.at(-1 - tail) === text.at(-1 - tail))
    tail++;
  const changes = { from, to: shown.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({
    changes,
    selection: { anchor: text.length - tail },
    userEvent: 'outside',
    scrollIntoView: true,
  });
}

export function CodeEditor({ file, line }: { file: string; line: number }): ReactNode {
  const [source = '', saved] = [useAtomValue(sourcesAtom)[file], useAtomValue(savedAtom)[file]];
  const { problems } = useAtomValue(statusAtom);
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);

  useEffect(() => {
    const view = (editor.current = new EditorView({
      parent: parent.current as Element,
      // It has no history of its own: undo is the whole draft's.
      extensions: [
        lineNumbers(),
        lintGutter(),
        // This mode knows comments, which the JSON grammar does not.
        StreamLanguage.define(json),
        syntaxHighlighting(colours),
        bracketMatching(),
        closeBrackets(),
        indentOnInput(),
        autocompletion({ override: [completionsFor(file)] }),
        keymap.of([...defaultKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': `JSON of ${file}`, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((transaction) => transaction.isUserEvent('outside')))
            editFile(file, (before) => state.doc.sliceString(0, undefined, detectLineBreak(before)), file);
        }),
      ],
    }));
    return () => view.destroy();
  }, [file]);

  useEffect(() => editor.current && follow(editor.current, source.replace(/\r\n?/g, '\n')), [source]);

  useEffect(() => {
    const view = editor.current;
    const { from = 0 } = view?.state.doc.line(Math.min(line || 1, view.state.doc.lines)) ?? {};
    view?.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
  }, [line]);

  // Problems are placed by the text that was saved. Meanwhile CodeMirror moves the old ones along.
  useEffect(() => {
    const view = editor.current;
    if (!view || saved !== source) return;
    const here = problems.filter((problem) => problem.file === file);
    view.dispatch(
      setDiagnostics(
        view.state,
        here.map((problem) => toDiagnostic(problem, view.state.doc)),
      ),
    );
  }, [problems, file, saved, source]);

  return <div ref={parent} className="code" />;
}
