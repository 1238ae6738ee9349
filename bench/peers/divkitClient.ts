import { render } from '@divkitframework/divkit/client-hydratable';
import { embedded } from './offer';

render({
  id: 'confirm',
  target: document.getElementById('app') as HTMLElement,
  hydrate: true,
  json: embedded(),
});
document.documentElement.setAttribute('data-interactive', '');
