// Draws a screen for keeping: as the borrower's page was drawn, but without anything that acts, loads or names them.
import { renderToString } from 'react-dom/server';
import { drawOnce } from '../../client/engine/drawOnce';
import type { Host } from '../../client/engine/host';
import { libraries } from '../../client/engine/libraries';
import { withoutMissing } from '../../client/engine/payload';
import { findFailure, runReads } from '../../client/engine/reads';
import { openSession, type Session } from '../../client/engine/session';
import { createScreenState } from '../../client/engine/state';
import { formatQuery } from '../../client/format/query';
import type { DrawnPage } from '../../schemas/messages/acceptance';
import type { Page } from '../../schemas/messages/compiled';
import { asList, asObject, type JsonObject } from '../../schemas/values';
import type { Envelope } from '../../schemas/values/envelope';
import type { Launch } from '../../schemas/values/launch';
import type { Release } from '../compiler/release';
import type { Read } from '../lender/gateway/lenderClient';
import type { PagesOptions } from './pages';
import { resolvePage } from './resolvePage';

export type DrawingOptions = Omit<PagesOptions, 'lender' | 'lateReads'> & { isRemote?: boolean };

/** One borrower's pages in one release. */
export interface Drawer {
  /** Undefined if there is no such page for them. */
  find(path: string, params: JsonObject): Page | undefined;
  /** The page with its answers, or the first failure that it can't do without. */
  fill(page: Page, read: Read): Promise<Page | Envelope>;
  open(page: Page): Session;
  draw(session: Session): DrawnPage;
}

const maxPictureBytes = 16 * 1024;

export function createDrawer(options: DrawingOptions, release: Release, launch: Launch): Drawer {
  const { bundle, widgets, isMock, isDemo, isRemote } = options;
  const hostFor = (read: Read): Host => ({
    ownHost: 'kept.invalid',
    libraries: Object.values(libraries),
    call: (endpoint, payload) => read(endpoint, withoutMissing(payload)),
  });

  function inlinePicture(tag: string): string {
    const asset = release.assets.get(/ src="([^"]*)"/.exec(tag)?.[1] ?? '');
    if (!asset || asset.bytes.length > maxPictureBytes) return '';
    const address = `data:${asset.contentType};base64,${Buffer.from(asset.bytes).toString('base64')}`;
    return tag.replace(/ src="[^"]*"/, ` src="${address}"`);
  }

  return {
    find(path, params) {
      const [profile, vocabulary] = [options.profile(), options.vocabulary()];
      const visit = { launch, origin: 'https://kept.invalid', hasSession: true };
      const setting = { basePath: '', release, profile, vocabulary, bundle, isMock, isDemo, isRemote, visit };
      const { status, page } = resolvePage(`${path}?${formatQuery(params)}`, setting);
      // A kept page is in one language, and offers no other.
      if (page.facts?.languages)
        page.facts.languages = asList(page.facts.languages).filter((one) => asObject(one).isCurrent);
      return status === 200 && !page.refusal ? page : undefined;
    },
    async fill(page, read) {
      const [state, replies] = [createScreenState(page, hostFor(read)), {}];
      await runReads(state, replies);
      return findFailure(state, replies)?.[0] ?? { ...page, replies };
    },
    open(page) {
      const session = openSession(
        page,
        hostFor(() => new Promise(() => {})),
      );
      // What only the phone can read is left out, and must not keep the skeleton up.
      session.send({ type: 'loaded' });
      return session;
    },
    draw(session) {
      const { screen, theme } = session.page;
      const styles = screen.pieces.map((piece) =>
        String(bundle.files.get(bundle.pieces[piece]?.style ?? '') ?? ''),
      );
      // React writes these tags, and escapes every text, so no text can match them.
      const body = renderToString(drawOnce({ session, widgets }))
        .replace(/<link [^>]*>|<iframe .*?<\/iframe>|<!-- -->/g, '')
        .replace(/<img [^>]*>/g, inlinePicture)
        .replace(/<a [^>]*>/g, (tag) => tag.replace(/ href="(?!#)[^"]*"/, ''))
        .replace(/<details /g, '<details open ');
      return {
        title: screen.title,
        language: screen.locale.language,
        style: theme.replace(/@font-face\{[^}]*\}/g, '') + bundle.style + styles.join(''),
        body,
        isShared: Object.keys(screen.reads).length + Object.keys(screen.fields).length === 0,
      };
    },
  };
}
