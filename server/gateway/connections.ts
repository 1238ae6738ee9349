import { Agent, type Dispatcher } from 'undici';
import type { Profile } from '../profile/profile';

type Done = (error: Error | null, data: Dispatcher.ResponseData) => void;

export interface Connections {
  request(options: Dispatcher.RequestOptions, done: Done): void;
  close(): Promise<void>;
}

/** Our own agent, because the proxy's default one does not verify certificates. It follows the profile's CA. */
export function openConnections(profile: () => Profile): Connections {
  let ca: string | undefined;
  let agent = new Agent();
  return {
    request(options, done) {
      if (profile().ca !== ca) {
        ca = profile().ca;
        // Closing lets calls in flight finish.
        void agent.close();
        agent = new Agent(ca ? { connect: { ca } } : {});
      }
      agent.request(options, done);
    },
    close: () => agent.destroy(),
  };
}
