-- Dining philosophers, as tasks
-- Each philosopher takes the fork on the left and then the one on the
-- right, so they can all get stuck with one fork each.
-- Try it: set Has_Host to True. The host seats all but one at a time,
-- and the deadlock is gone.
procedure Dining is
   N        : constant := 3;
   Has_Host : constant Boolean := False;

   type Seat is mod N;

   task type Fork is
      entry Take;
      entry Drop;
   end Fork;

   task type Philosopher is
      entry Sit_At (Place : in Seat);
   end Philosopher;

   task Host is
      entry Enter;
      entry Leave;
   end Host;

   Forks        : array (Seat) of Fork;
   Philosophers : array (Seat) of Philosopher;

   task body Fork is
   begin
      loop
         accept Take;
         accept Drop;
      end loop;
   end Fork;

   task body Philosopher is
      Own : Seat;
   begin
      accept Sit_At (Place : in Seat) do
         Own := Place;
      end Sit_At;
      loop
         if Has_Host then
            Host.Enter;
         end if;
         Forks (Own).Take;
         Forks (Own + 1).Take;
         pragma Event (Eat);
         Forks (Own).Drop;
         Forks (Own + 1).Drop;
         if Has_Host then
            Host.Leave;
         end if;
      end loop;
   end Philosopher;

   task body Host is
      Seated : Integer range 0 .. N - 1 := 0;
   begin
      loop
         select
            when Seated < N - 1 =>
               accept Enter;
               Seated := Seated + 1;
         or
            accept Leave;
            Seated := Seated - 1;
         end select;
      end loop;
   end Host;

begin
   for Place in Seat loop
      Philosophers (Place).Sit_At (Place);
   end loop;
end Dining;
