# Check it again with: wpg replay FILE

format: 1
states: 1
gamma: 0.1
tau: 1
beta: 0.1
reward: 0
constants: {R_max: 0, G_r: 0, L_r: 0, G_p: 0, L_p: 0, K_0: 0, M_0: 11}
case:
  id: conjecture
  scene: run
  claim: V_next >= V
  assume: [eta <= eta_0]
  eta: 1
  k: 0
  lhs: 2.3002291612536436
  rhs: 2.300256755224106
  error: 3.7e-13
