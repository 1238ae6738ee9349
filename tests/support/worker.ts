// Imported by whatever compiles on the worker's thread.
import { join } from 'node:path';
import { noteEdit, startWorker } from '../../server/releases/worker/compiler';

startWorker(join(import.meta.dirname, 'workerTasks.js'));
// A thread that has only started servers is let go after seconds, with its caches. An edit keeps it.
noteEdit();
