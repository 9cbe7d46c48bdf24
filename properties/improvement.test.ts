import { describe } from 'vitest';
import { STEP_CLAIMS } from '../src/claims/paper/step.js';
import { itHolds } from './suite.js';

describe('one step improves the value, up to its discretisation error', () => itHolds(STEP_CLAIMS));
