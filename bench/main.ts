import { cpus, totalmem } from 'node:os';
import { compiling } from './compiling';
import { editing } from './editing';
import { firstLoad } from './firstLoad';
import { journeys } from './journeys';
import { memory } from './memory';
import { mutants } from './mutants';
import { payments } from './payments';
import { cleanUp } from './processes';
import { redraw } from './redraw';
import { repay } from './repay';
import { runRole } from './roles';
import { rollouts } from './rollouts';
import { secondScreen } from './secondScreen';
import { stress } from './stress';
import { gateway, mock, pages } from './throughput';

const parts = {
  load: firstLoad,
  second: secondScreen,
  repay,
  redraw,
  gateway,
  mock,
  pages,
  compile: compiling,
  editing,
  journeys,
  mutants,
  rollouts,
  payments,
  memory,
  stress,
};
const [first, ...rest] = process.argv.slice(2);

if (first === '--role') await runRole(rest);
else {
  const chosen = first ? [first, ...rest] : Object.keys(parts);
  const stranger = chosen.find((name) => !(name in parts));
  if (stranger)
    throw new Error(`There is no part "${stranger}". Choose from: ${Object.keys(parts).join(', ')}.`);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
  for (const name of chosen) {
    console.log(`\n## ${name}\n`);
    await parts[name as keyof typeof parts]().finally(cleanUp);
  }
}
