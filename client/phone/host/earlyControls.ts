// Lets the borrower act before React has come. It only joins the server's markup to the session that React then takes over.
import type { CompiledNode } from '../../../schemas/messages/compiled';
import type { Json } from '../../../schemas/values';
import type { Session } from '../../engine/session';
import { copyKey, runningAt } from '../../engine/view';

interface EarlyControl {
  node: CompiledNode;
  locals: readonly Json[];
  /** A button, or a checkbox if its node has a field. */
  element: HTMLInputElement;
}

function findControls(session: Session, nodes: CompiledNode[], outer: readonly Json[]): EarlyControl[] {
  return nodes.flatMap((node) => {
    if (!node.early) return [];
    return session.expandEach(node, outer).flatMap((locals) => {
      const element = document.querySelector<HTMLInputElement>(
        `[data-early="${node.early?.id}:${copyKey(locals)}"]`,
      );
      return [
        ...(element ? [{ node, locals, element }] : []),
        ...findControls(session, node.children ?? [], locals),
      ];
    });
  });
}

/** Wakes the session, and runs its early controls until the function that this returns is called. */
export function runEarlyControls(session: Session): () => void {
  const { sections, drawnFrom = null } = session.page.screen;
  const controls = findControls(session, sections, []);
  const drawn = JSON.stringify(session.evaluate(drawnFrom));
  const tick = ({ node, element }: EarlyControl): void => session.setValue(node.field ?? '', element.checked);

  session.wake();
  // A box may have been ticked while the document was still arriving.
  controls.filter(({ element }) => element.checked !== element.defaultChecked).forEach(tick);

  const looks = session.watch((get) => {
    // Nothing can be redrawn yet, so the buttons wait as soon as the page shows something that is no longer true.
    const isStale =
      get(session.life).status !== 'ready' || JSON.stringify(session.evaluate(drawnFrom, [], get)) !== drawn;
    return controls.map(({ node, locals }) => {
      const isOff = !!session.evaluate(node.early?.disabled ?? false, locals, get);
      if (node.field)
        return { disabled: isOff, checked: session.evaluate(['get', 'state', node.field], [], get) === true };
      return {
        disabled: isOff || isStale,
        isBusy: get(runningAt(session, node, locals)) > 0 || (isStale && !isOff),
      };
    });
  });
  function show(): void {
    looks.current().forEach(({ isBusy, ...properties }, index) => {
      const { element } = controls[index] as EarlyControl;
      Object.assign(element, properties);
      if (isBusy !== undefined) element.setAttribute('aria-busy', String(isBusy));
    });
  }

  function onClick(event: Event): void {
    const element = (event.target as Element).closest('[data-early]');
    const control = controls.find((one) => one.element === element);
    if (!control || control.element.disabled) return;
    // React may be listening already, and must not act on the same tap.
    event.stopPropagation();
    if (control.node.field) tick(control);
    else
      void session.fire(control.node, control.locals, control.node.events?.onTap ? 'onTap' : 'onBack', null);
  }

  show();
  const unsubscribe = looks.subscribe(show);
  addEventListener('click', onClick, true);
  return () => {
    unsubscribe();
    removeEventListener('click', onClick, true);
  };
}
