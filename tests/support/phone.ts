// The headless phone, in front of a test's server. It runs the real engine at a thirtieth of a browser's cost, but
// nothing that a widget does by itself in a page: layout, focus, the caret, photos, timers' widgets.
import { renderToStaticMarkup } from 'react-dom/server';
import { onTestFinished, vi } from 'vitest';
import { ownAddress } from '../../client/engine/addresses';
import { drawOnce } from '../../client/engine/drawOnce';
import { listOptions } from '../../client/engine/options';
import { maskedValue } from '../../client/format/masks';
import { canonicalMoney } from '../../client/format/money';
import { shippedWidgets } from '../../client/widgets/all';
import type { Json } from '../../schemas/values';
import { pageHeader } from '../../schemas/values/envelope';
import {
  findControl,
  drawnNodes,
  obstacleTo,
  listWords,
  type DrawnNode,
} from '../../server/mock/journeys/drawnNodes';
import { createPhone } from '../../server/mock/journeys/headlessPhone';
import { attributesOf, textIn } from './markup';

type Label = string | RegExp;
/** Stands in for the network: `send` makes the real call. It gives the envelope that the page gets. */
type Interceptor = (send: () => Promise<object>, payload: object) => object | Promise<object>;

/** Opens an address on a phone with storage and cookies of its own. Each move resolves once its calls have ended. */
export async function openPhone(url: string) {
  const { origin } = new URL(url);
  const cookies = new Map<string, string>();
  const interceptors = new Map<string, Interceptor>();

  async function ask(path: string, { headers, ...init }: RequestInit = {}) {
    const cookie = [...cookies.values()].join('; ');
    const response = await fetch(origin + path, { ...init, headers: { ...(headers as object), cookie } });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0]!, line.split(';')[0]!);
    return response;
  }
  /** By its launch parameters, since a page may call after it has been left. */
  const pages = new WeakMap();
  let release = 'current';
  async function pageAt(address: string) {
    const page = await (await ask(`/_page/${release}${address}`)).json();
    pages.set(page.launch, page);
    ({ release } = page);
    return page;
  }
  async function callLender({ endpoint, launch, payload, key, page }) {
    const path = ownAddress(pages.get(launch), `/api/${endpoint}`, {});
    const headers = {
      'content-type': 'application/json',
      'idempotency-key': key,
      ...(page && { [pageHeader]: page }),
    };
    const send = async () =>
      (await ask(path, { method: 'POST', headers, body: JSON.stringify(payload) })).json();
    return { body: JSON.stringify(await (interceptors.get(endpoint) ?? send)(send, payload)) };
  }
  const phone = createPhone(pageAt, { callLender } as never);
  onTestFinished(() => phone.close());
  const bridged: [message: string, payload: unknown][] = [];
  const bridge = phone.device.bridge.bind(phone.device);
  phone.device.bridge = (message, payload) => {
    bridged.push([message, payload]);
    bridge(message, payload);
  };

  function session() {
    if (!phone.session) throw new Error(`The phone is at "${phone.address()}", which is no screen.`);
    return phone.session;
  }
  const html = () => renderToStaticMarkup(drawOnce({ session: session(), widgets: shippedWidgets }));
  const matches = (label: Label, words: string) =>
    typeof label === 'string' ? words === label : label.test(words);

  /** Those that are drawn, and have these words on or in them. An open dialog's come first. */
  function controls(label: Label, all = drawnNodes(session())) {
    const found = all
      .filter((one) => !one.isHidden && listWords(one).some((words) => matches(label, words)))
      .flatMap((one) => findControl({ ...one, children: [] }) ?? [])
      .map((one) => all.find(({ node, locals }) => node === one.node && locals === one.locals)!);
    const isBehind = (one: DrawnNode) => Number(!!obstacleTo(one, all)?.startsWith('is behind'));
    return [...new Set(found)].toSorted((one, other) => isBehind(one) - isBehind(other));
  }
  function find(label: Label, nth = 0, all = drawnNodes(session())) {
    const control = controls(label, all).at(nth);
    if (!control) throw new Error(`There is no control "${label}" in:\n${textIn(html())}`);
    return { ...control, obstacle: obstacleTo(control, all) };
  }
  function reach(label: Label, nth = 0) {
    const control = find(label, nth);
    if (control.obstacle) throw new Error(`"${label}" ${control.obstacle}.`);
    return control;
  }
  const valueOf = ({ node, props }: DrawnNode) =>
    node.field ? session().evaluate(['get', 'state', node.field]) : props.checked;
  function change({ node, locals }: DrawnNode, value: Json, event: Json = null) {
    if (node.field) session().setValue(node.field, value);
    if (node.events?.onChange) void session().fire(node, locals, 'onChange', event);
  }
  /** A browser fetches a captcha by showing it, and the lender makes its code then. */
  const pictures = new Set<string>();
  async function settle(ms: number) {
    await phone.settle(ms);
    for (const path of phone.session ? attributesOf(html(), 'img', 'src') : [])
      if (path.startsWith('/api/') && !pictures.has(path) && pictures.add(path))
        await (await ask(path)).arrayBuffer();
  }
  /** The move itself is made at once, so two that are awaited together are a double tap. */
  const move =
    <Args extends unknown[]>(make: (...args: Args) => unknown) =>
    async (...args: Args) => {
      make(...args);
      await settle(0);
    };

  const driver = {
    html,
    /** A line for each block, as `innerText` gives it. */
    text: () => textIn(html()),
    /** The last one. */
    toast: () => phone.toast,
    /** What the app was told. */
    bridged,
    device: phone.device,
    title: () => session().page.screen.title,
    /** The errors beside fields. */
    alerts: () => [...html().matchAll(/role="alert">(.*?)<\/p>/g)].map(([, inner]) => textIn(inner!)),
    /** What the engine takes for this site's host, in a link from the lender. */
    ownHost: () => session().host.ownHost,
    screen: () => session().page.screen.name,
    url: () => new URL(phone.address(), origin).href,
    address() {
      const { pathname, searchParams } = new URL(driver.url());
      return { path: pathname, ...Object.fromEntries(searchParams) };
    },
    /** The open dialog's title or label. */
    dialog() {
      const open = drawnNodes(session()).findLast(
        ({ node, isHidden }) => node.widget === 'modal' && !isHidden,
      );
      return open && (listWords(open)[0] ?? '');
    },
    count: (label: Label) => controls(label).length,
    isEnabled: (label: Label, nth = 0) => !find(label, nth).obstacle,
    /** A control's props, such as `href` or `selected`. */
    props: (label: Label, nth = 0) => find(label, nth).props,
    value: (label: Label, nth = 0) => valueOf(find(label, nth)),
    intercept: (endpoint: string, interceptor?: Interceptor) =>
      void (interceptor ? interceptors.set(endpoint, interceptor) : interceptors.delete(endpoint)),

    /** A button, a link or a checkbox. */
    tap: move((label: Label, nth: number = 0) => {
      const control = reach(label, nth);
      const { node, locals, props } = control;
      if (node.widget === 'checkbox') change(control, !valueOf(control), { checked: !valueOf(control) });
      else if ('href' in props) void session().follow(props.href as string, !!props.replace);
      else void session().fire(node, locals, 'onTap', null);
    }),
    fill: move((label: Label, text: string) => {
      const control = reach(label);
      const { fields, locale } = session().page.screen;
      const field = fields[control.node.field!]!;
      const typed = maskedValue(text, field, locale.phone);
      change(control, field.isMoney ? canonicalMoney(typed) : typed);
    }),
    /** An option by its text, or a number of stars or on a slider. */
    pick: move((label: Label, option: Label | number, nth: number = 0) => {
      const control = reach(label, nth);
      if (typeof option === 'number') return change(control, option);
      const found = listOptions(control.props as never).find(({ text }) => matches(option, text));
      if (!found) throw new Error(`"${label}" has no option "${option}".`);
      change(control, found.value);
    }),
    pressEnter: move((label: Label) => {
      const { node, locals } = reach(label);
      if (node.events?.onSubmit) void session().fire(node, locals, 'onSubmit', null);
    }),
    open: move((address: string) => phone.open(address.replace(origin, ''))),
    back: move(() => phone.back()),
    reload: move(() => phone.reload()),
    /** As from another app. */
    comeBack: move(() => void session().resume()),
    /** Lets time pass on the phone's clock, which is otherwise stopped. A countdown needs `stopClock`. */
    wait: settle,
  };
  await driver.open(url);
  return driver;
}

export type TestPhone = Awaited<ReturnType<typeof openPhone>>;

/** Stops `Date`, the server's too, until the test ends. Gives what moves it on, as if the page had slept meanwhile. */
export function stopClock(phone: TestPhone) {
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  return (ms: number) => {
    vi.setSystemTime(Date.now() + ms);
    return phone.wait(250);
  };
}
