import type { CompiledScreen } from '../../../schemas/messages/compiled';
import { memoize } from '../../../schemas/values/memoize';
import { locate } from '../../base/json/places';
import type { Audit } from './audit';
import { getArgument, traceSteps } from './traceSteps';

const movesMoney = memoize((screen: CompiledScreen) =>
  traceSteps(screen).some((step) => getArgument(step, 'kind') === 'payment'),
);

/** A consent box is one marked so, or any tick box on a screen that moves money. */
export function checkConsent(audit: Audit): void {
  for (const [name, screen] of audit.screens) {
    for (const [field, written] of Object.entries(audit.project.screens.get(name)?.fields ?? {})) {
      const isConsent = written.type === 'boolean' && (written.consent ?? movesMoney(screen));
      if (isConsent && written.initial !== undefined && screen.state[field]) {
        audit.find(
          'consent-preselected',
          locate(written, 'initial'),
          'This consent box starts ticked. Set "initial" to false.',
        );
      }
    }
  }
}
