import { checkCommand } from './check';
import { initCommand } from './init';
import { mockCommand } from './mock';
import { openApiCommand } from './openapi';
import { serveCommand } from './serve';
import { verifyCommand } from './verify';

export const commands = [serveCommand, checkCommand, mockCommand, verifyCommand, initCommand, openApiCommand];
