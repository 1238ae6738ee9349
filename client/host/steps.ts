// Each step of a form is an entry of the browser's history, so that the phone's Back goes one step back.
import { isObject } from '../../schemas/values';

export const currentStep = (): number => (isObject(history.state) && Number(history.state.step)) || 0;

export function pushStep(step: number): void {
  history.pushState({ ...(history.state as object), step }, '');
}

/** Goes back to the form's first entry, so that replacing it leaves no step of a finished form to come back to. */
export function unwindSteps(): Promise<unknown> {
  return new Promise((resolve) => {
    addEventListener('popstate', resolve, { once: true });
    history.go(-currentStep());
  });
}
