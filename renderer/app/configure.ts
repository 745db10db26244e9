import { z } from 'zod';

// The content security policy forbids the code that zod would compile. This has to be set before
// any schema is made, which is why it is a module of its own.
z.config({ jitless: true });
