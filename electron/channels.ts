export const REQUEST_CHANNEL = 'corewise:request';
export const COMMAND_CHANNEL = 'corewise:command';
