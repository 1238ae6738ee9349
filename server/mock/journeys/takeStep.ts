// One step of a journey. A step that fails says why, in words for staff.
import { typedValue } from '../../../client/format/masks';
import { parseQuery } from '../../../client/format/query';
import { toTimestamp } from '../../../client/format/zones';
import type { Session } from '../../../client/engine/session';
import type { JourneyStep } from '../../../schemas/files/journey';
import { inWords } from '../../../client/authoring/names';
import { asList, asObject, asText, isObject, own, type Json } from '../../../schemas/values';
import { getLoan, payBill } from '../behaviours/loan';
import type { Lender } from '../lender';
import { findControl, drawnNodes, findLabel, obstacleTo, listWords, type DrawnNode } from './drawnNodes';
import type { Phone } from './headlessPhone';

export interface Walk {
  phone: Phone;
  lender: Lender;
  /** Empty while nobody is signed in. */
  token: string;
  /** The number of the lender's last call before this walk. */
  logStart: number;
  market: string;
  /** What each node that a step has named was called, by that name. */
  labels: Map<string, string>;
  /** The control that was used last, which is the likely cause of whatever goes wrong next. */
  lastUsed?: DrawnNode;
  pictures: Set<string>;
  /** Adds the launch parameters, as the app does. */
  open(address: string): void;
  /** Notes a failure that the step can go past, such as a disabled button, so that the later steps are tried too. */
  fail(failure: StepFailure): void;
}

/** How badly a step failed: a button that is disabled on one release and missing on the next has got worse. */
export const severities = { wrong: 1, hidden: 2, missing: 3 } as const;

export class StepFailure extends Error {
  constructor(
    message: string,
    readonly severity: keyof typeof severities = 'missing',
    /** The node to show. Null if it is gone; by default, the control that was used last. */
    readonly at?: DrawnNode | null,
  ) {
    super(message);
  }
}

/** Long enough for a screen's own short waits. */
const thinkMs = 2000;
const billMs = 15_000;

/** Undefined where a value is given by market, but not for this one. */
const forMarket = (value: Json | undefined, { market }: Walk): Json | undefined =>
  isObject(value) ? own(value, market) : value;

function drawPage({ phone: { session } }: Walk): DrawnNode[] {
  if (!session) throw new StepFailure('the borrower has been sent to another site');
  return drawnNodes(session);
}

/** A page that failed to load is the cause of whatever is missing from it. */
function expectLoaded({ phone: { session } }: Walk): void {
  const life = session?.store.get(session.life);
  if (life?.status === 'failed')
    throw new StepFailure(`'${session?.page.screen.title}' does not load: ${life.error}`);
}

function findNamed(
  name: string,
  nth: number,
  all: DrawnNode[],
  walk: Walk,
  among?: (one: DrawnNode) => boolean,
): DrawnNode {
  const named = all.filter((one) => one.node.names?.includes(name) && (among?.(one) ?? true));
  const shown = named.filter(({ isHidden }) => !isHidden);
  const reachable = shown.filter((one) => !obstacleTo(one, all)?.startsWith('is behind'));
  const found = reachable[nth - 1] ?? shown[nth - 1] ?? named[nth - 1];
  const label = (found && findLabel(found)) ?? walk.labels.get(name) ?? name;
  walk.labels.set(name, label);
  if (!found) expectLoaded(walk);
  if (!found)
    throw new StepFailure(`'${label}' is not on '${walk.phone.session?.page.screen.title}'`, 'missing', null);
  if (found.isHidden) walk.fail(new StepFailure(`'${label}' is hidden`, 'hidden', found));
  return found;
}

function reach(name: string, nth: number, walk: Walk, among?: (one: DrawnNode) => boolean): DrawnNode {
  const all = drawPage(walk);
  const named = findNamed(name, nth, all, walk, among);
  const control = findControl(named);
  const label = `'${walk.labels.get(name)}'`;
  if (!control) throw new StepFailure(`${label} does nothing`, 'missing', named);
  const obstacle = obstacleTo(control, all);
  if (obstacle)
    walk.fail(new StepFailure(`${label} ${obstacle}`, control.isHidden ? 'hidden' : 'wrong', control));
  return (walk.lastUsed = control);
}

function change({ node, locals }: DrawnNode, value: Json, event: Json, { phone: { session } }: Walk): void {
  if (node.field) session?.setValue(node.field, value);
  if (node.events?.onChange) void session?.fire(node, locals, 'onChange', event);
}

const isTicked = ({ node, props }: DrawnNode, { phone: { session } }: Walk): boolean =>
  (node.field ? session?.evaluate(['get', 'state', node.field]) : props.checked) === true;

function tap(control: DrawnNode, walk: Walk): void {
  const { node, locals, props } = control;
  const { session } = walk.phone;
  if (node.widget === 'checkbox') {
    const checked = !isTicked(control, walk);
    change(control, checked, { checked }, walk);
  } else if ('href' in props) void session?.follow(props.href as string, !!props.replace);
  else void session?.fire(node, locals, 'onTap', null);
}

function tick(name: string, nth: number, walk: Walk): void {
  if (!drawPage(walk).some(({ node }) => node.names?.includes(name))) return;
  const box = reach(name, nth, walk);
  if (!isTicked(box, walk)) tap(box, walk);
}

/** Options may be those of one widget, or of its copies in a list. */
function pick(name: string, nth: number, walk: Walk): void {
  const isChoice = ({ node }: DrawnNode): boolean => !!node.field && !!node.names?.includes(name);
  const options = drawPage(walk)
    .filter(isChoice)
    .flatMap((control, copy) => {
      const values = control.node.widget === 'stars' ? [1, 2, 3, 4, 5] : asList(control.props.options);
      return values.map((option) => ({
        copy,
        value: isObject(option) ? option[asText(control.props.valueFrom) || 'value'] : option,
      }));
    });
  const { copy = 0, value } = options[nth - 1] ?? {};
  const control = reach(name, copy + 1, walk, isChoice);
  if (value === undefined)
    throw new StepFailure(`'${findLabel(control)}' has no option ${nth}`, 'wrong', control);
  change(control, value, null, walk);
}

function type(text: string, name: string, nth: number, walk: Walk): void {
  const control = reach(name, nth, walk);
  const { screen } = walk.phone.session?.page ?? {};
  const field = screen?.fields[control.node.field ?? ''];
  if (!screen || !field) throw new StepFailure(`'${findLabel(control)}' takes no typing`, 'wrong', control);
  const value =
    control.node.widget === 'slider' && !field.isMoney
      ? Number(text)
      : typedValue(text, field, screen.locale);
  change(control, value, null, walk);
}

function expectSent({ sent = '', times = 1, with: values = {} }: JourneyStep, walk: Walk): void {
  const calls = walk.lender.log.filter(({ number, endpoint }) => number > walk.logStart && endpoint === sent);
  const what = `'${inWords(sent)}'`;
  if (calls.length !== times)
    throw new StepFailure(`the lender got ${what} ${calls.length} times, and not ${times}`);
  for (const [field, given] of Object.entries(values)) {
    const [wanted, got] = [
      forMarket(given, walk),
      asText(own(asObject(calls.at(-1)?.payload as Json), field)),
    ];
    if (wanted !== undefined && asText(wanted) !== got)
      throw new StepFailure(
        `the lender got ${what} with ${got ? `${field} ${got}` : `no ${field}`}, and not ${asText(wanted)}`,
        'wrong',
      );
  }
}

function check(step: JourneyStep, walk: Walk): void {
  const { session, messages } = walk.phone;
  const words = asText(forMarket(step.shows, walk));
  if (step.on || step.shows) expectLoaded(walk);
  if (step.sent) expectSent(step, walk);
  else if (step.see) findNamed(step.see, step.nth ?? 1, drawPage(walk), walk);
  else if (step.told && !messages.includes(step.told))
    throw new StepFailure(`the app was not told '${step.told}'`);
  else if (step.on && drawPage(walk) && session?.page.screen.name !== step.on)
    throw new StepFailure(
      `the borrower is on '${inWords(session?.page.screen.name ?? '')}', and not on '${inWords(step.on)}'`,
    );
  else if (
    words &&
    !drawPage(walk).some((one) => !one.isHidden && listWords(one).some((text) => text.includes(words)))
  )
    throw new StepFailure(`'${session?.page.screen.title}' does not show '${words}'`);
}

/** In a browser a timer's widget says that its time is up, and no widget runs here. */
function endTimers(session: Session): void {
  const { timeZone = 'UTC' } = session.page.screen.locale;
  for (const { node, locals, props, isHidden } of drawnNodes(session)) {
    const end = node.widget === 'timer' && !isHidden ? toTimestamp(asText(props.until), timeZone) : null;
    if (end !== null && end <= session.clock.now()) void session.fire(node, locals, 'onEnd', null);
  }
}

function actAtLender({ advance }: JourneyStep, { lender, token, market, phone }: Walk): void {
  const borrower = lender.borrowers.get(token);
  if (advance) {
    // A loan is dated from its first use, which must come before the jump.
    getLoan(lender.openWorld(borrower, market));
    const ms = ((advance.days ?? 0) * 86_400 + (advance.seconds ?? 0)) * 1000;
    borrower.clockOffsetMs += ms;
    phone.skip(ms);
    if (phone.session) endTimers(phone.session);
    void phone.session?.resume();
  } else if (!payBill(lender.openWorld(borrower, market))) throw new StepFailure('there is no bill to pay');
}

/** A browser fetches a captcha by showing it, and the mock makes its code then. */
function fetchPictures(walk: Walk): void {
  for (const { props, isHidden } of walk.phone.session ? drawnNodes(walk.phone.session) : []) {
    const [address, endpoint, query = ''] = /^\/api\/([\w-]+)(\?.*)/.exec(asText(props.src)) ?? [];
    if (isHidden || !address || !endpoint || walk.pictures.has(address)) continue;
    walk.pictures.add(address);
    const known = Object.keys(walk.lender.endpoints()[endpoint]?.request.properties ?? {});
    walk.phone.fetchPicture(
      endpoint,
      Object.fromEntries([...parseQuery(query)].filter(([name]) => known.includes(name))),
    );
  }
}

export async function settle(walk: Walk, ms = thinkMs): Promise<void> {
  await walk.phone.settle(ms);
  fetchPictures(walk);
  await walk.phone.settle(0);
}

export async function takeStep(step: JourneyStep, walk: Walk): Promise<void> {
  const { nth = 1, into = '' } = step;
  if (step.on || step.see || step.shows || step.sent || step.told) return check(step, walk);
  walk.phone.toast = '';
  if (step.tap) tap(reach(step.tap, nth, walk), walk);
  else if (step.tick) tick(step.tick, nth, walk);
  else if (step.pick) pick(step.pick, nth, walk);
  else if (step.open) walk.open(asText(forMarket(step.open, walk)));
  else if (step.back) walk.phone.back();
  else if (step.code) type(walk.lender.borrowers.get(walk.token).codes[step.code] ?? '', into, nth, walk);
  else if (step.type !== undefined) type(asText(forMarket(step.type, walk)), into, nth, walk);
  else actAtLender(step, walk);
  await settle(walk, step.payFromBank ? billMs : thinkMs);
}
