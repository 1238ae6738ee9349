import { Command } from 'commander';
import { openApi } from '../contracts/openApi';
import { flag } from './options';

export const openApiCommand = new Command('openapi')
  .description("Print the lender's API, as the mock speaks it, in OpenAPI 3.1.")
  .addOption(flag('--gateway', "print this server's /api instead"))
  .action((flags: { gateway?: boolean }) =>
    console.log(JSON.stringify(openApi(flags.gateway ? 'gateway' : 'lender'), null, 2)),
  );
