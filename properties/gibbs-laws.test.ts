import { describe } from 'vitest';
import { GIBBS_CLAIMS } from '../src/claims/paper/gibbs.js';
import { itHolds } from './suite.js';

describe('Gibbs laws, their log-Sobolev constant and the drift', () => itHolds(GIBBS_CLAIMS));
