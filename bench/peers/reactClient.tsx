import { hydrateRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router-dom';
import { ConfirmPage } from './ConfirmPage';
import { embedded, type Offer } from './offer';

hydrateRoot(
  document.getElementById('app') as Element,
  <BrowserRouter>
    <ConfirmPage offer={embedded<Offer>()} />
  </BrowserRouter>,
);
