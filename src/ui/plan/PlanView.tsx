export const PlanView = () => null;
