import { describe } from 'vitest';
import { FLOW_CLAIMS } from '../src/claims/paper/flow.js';
import { itHolds } from './suite.js';

describe('the continuous-time theorem and its lemmas', () => itHolds(FLOW_CLAIMS));
