import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { format } from 'node:util';
import type { Command } from 'commander';
import { expect, onTestFinished, vi } from 'vitest';

const [root, built] = [process.cwd(), resolve('dist/cli.js')];
/** These commands end before V8's optimiser pays off, and it would take a third of their CPU from the other tests. */
const nodeFlags = ['--no-opt', '--min-semi-space-size=32'];

interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Another copy of the command. */
  cli?: string;
}
type Result = Promise<{ code: unknown; output: string }>;

/** Set while a command runs in this process: the environment as it was before. */
let ownEnvironment: NodeJS.ProcessEnv | undefined;

/** Runs the built command to its end, as a process of its own. It takes seconds, so `layar` is the usual way. */
export function spawnLayar(args: string[], { cwd = root, cli = built, ...options }: Options = {}): Result {
  return new Promise((done) => {
    const env = { ...(ownEnvironment ?? process.env), NODE_ENV: 'production', ...options.env };
    execFile(
      process.execPath,
      [...nodeFlags, cli, ...args],
      { cwd, env, maxBuffer: 1e7, timeout: 100_000 },
      (error, stdout, stderr) => done({ code: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

async function loadProgram() {
  await import('./worker');
  const { program, run } = await import('../../server/cli/commands');
  const { screensFlag } = await import('../../server/cli/options');
  const withInner = (command: Command): Command[] => [command, ...command.commands.flatMap(withInner)];
  for (const command of withInner(program))
    command
      // A mistake in the flags is thrown, and then printed as any other error is.
      .exitOverride()
      .configureOutput({ outputError() {} });
  // The default was read from the folder that the tests started in.
  program.hook('preAction', (_, command) => {
    const option = command.options.find(({ long }) => long === '--screens');
    const isFoundByFolder = option?.defaultValueDescription === screensFlag().defaultValueDescription;
    if (isFoundByFolder && command.getOptionValueSource('screens') === 'default')
      command.setOptionValueWithSource('screens', screensFlag().defaultValue, 'default');
  });
  return run;
}
let loading: ReturnType<typeof loadProgram> | undefined;

async function runHere(args: string[], { cwd = root, env = {} }: Options): Result {
  const before = (ownEnvironment = { ...process.env });
  const run = await (loading ??= loadProgram());
  const [out, errors] = [[], []] as [string[], string[]];
  const spies = [
    vi.spyOn(console, 'log').mockImplementation((...parts) => void out.push(`${format(...parts)}\n`)),
    vi.spyOn(console, 'error').mockImplementation((...parts) => void errors.push(`${format(...parts)}\n`)),
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => out.push(String(text)) > 0),
  ];
  const setEnvironment = (values: NodeJS.ProcessEnv) => {
    for (const name of Object.keys(env))
      if (values[name] === undefined) delete process.env[name];
      else process.env[name] = values[name];
  };
  try {
    setEnvironment(env);
    process.chdir(cwd);
    await run(args);
    return { code: process.exitCode ?? 0, output: [...out, ...errors].join('') };
  } finally {
    process.exitCode = ownEnvironment = undefined;
    process.chdir(root);
    setEnvironment(before);
    for (const spy of spies) spy.mockRestore();
  }
}

/**
 * Runs a command to its end, in this process. It gets one of its own where that is part of what it does: a server,
 * a command beside another, and a switch that its variable turns off, which is read as the command loads.
 */
export function layar(args: string[], options: Options = {}): Result {
  const isSwitchedOff = Object.values(options.env ?? {}).some((value) =>
    /^(|0|false|no)$/i.test(value ?? 'unset'),
  );
  const needsProcess =
    options.cli ||
    ownEnvironment ||
    isSwitchedOff ||
    /^(serve|mock|-)/.test(args[0] ?? '-') ||
    args.includes('--help');
  return (needsProcess ? spawnLayar : runHere)(args, options);
}

/** Starts a command that serves, on a free port, until the test ends. */
export async function startLayar(args: string[], cwd?: string, cli = built, env: Options['env'] = {}) {
  const child = spawn(process.execPath, [...nodeFlags, cli, ...args], {
    cwd,
    env: { ...process.env, NODE_ENV: 'production', PORT: '0', ...env },
  });
  const exited = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 100_000 }).toMatch(/(Layar is|mock lender is)[^]*http:\/\/127/);
  return { child, exited, origin: /http:\/\/127[\d.:]+/.exec(output)![0], output: () => output };
}
