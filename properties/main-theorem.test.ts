import { describe } from 'vitest';
import { THEOREM_CLAIMS } from '../src/claims/paper/theorem.js';
import { itHolds } from './suite.js';

describe('the chain (43) and the geometric rate (46)', () => itHolds(THEOREM_CLAIMS));
