import { checkCommand } from './check';
import { historyCommand } from './history';
import { importCommand } from './import';
import { initCommand } from './init';
import { mockCommand } from './mock';
import { openApiCommand } from './openapi';
import { pullCommand } from './pull';
import { pushCommand } from './push';
import { restoreCommand } from './restore';
import { serveCommand } from './serve';
import { textsCommand } from './texts';
import { userCommand } from './user';
import { verifyCommand } from './verify';

export const commands = [
  serveCommand,
  checkCommand,
  mockCommand,
  verifyCommand,
  initCommand,
  importCommand,
  textsCommand,
  openApiCommand,
  pushCommand,
  pullCommand,
  historyCommand,
  restoreCommand,
  userCommand,
];
