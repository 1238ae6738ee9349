import { checkCommand } from './check';
import { serveCommand } from './serve';

export const commands = [serveCommand, checkCommand];
