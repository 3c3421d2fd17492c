import { config } from 'zod';

// zod otherwise probes for `eval` as each schema is defined, which the page's security policy reports as a violation.
config({ jitless: true });
